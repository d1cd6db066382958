local function swap(a, b) return b, a end

local n, x, v = 3500, 1, {}
for i = 1, n do
  x = x * 75 % 65537
  v[i] = x
end
for i = 1, n - 1 do
  for j = 1, n - i do
    if v[j] > v[j + 1] then v[j], v[j + 1] = swap(v[j], v[j + 1]) end
  end
end
print(v[1] .. " " .. v[n // 2] .. " " .. v[n])
