local letters, parts = {}, {}
for letter in ("coração é ímã"):gmatch(utf8.charpattern) do letters[#letters + 1] = letter end
for i = 1, 3000000 do parts[i] = letters[i % 13 + 1] end
local count, tilde, acute = 0, utf8.codepoint("ã"), utf8.codepoint("é")
for _, code in utf8.codes(table.concat(parts)) do
  if code == tilde or code == acute then count = count + 1 end
end
print(count)
