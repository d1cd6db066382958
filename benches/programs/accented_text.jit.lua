-- LuaJIT has no utf8 library.
local letters, parts, letter_pattern = {}, {}, "[^\128-\191][\128-\191]*"
for letter in ("coração é ímã"):gmatch(letter_pattern) do letters[#letters + 1] = letter end
for i = 1, 3000000 do parts[i] = letters[i % 13 + 1] end
local count = 0
for letter in table.concat(parts):gmatch(letter_pattern) do
  if letter == "ã" or letter == "é" then count = count + 1 end
end
print(count)
