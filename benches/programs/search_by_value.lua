local function search(v, target)
  local low, high = 1, #v
  while low <= high do
    local middle = (low + high) // 2
    if v[middle] == target then return middle end
    if v[middle] < target then low = middle + 1 else high = middle - 1 end
  end
  return 0
end

local v, sum = {}, 0
for i = 1, 100000 do v[i] = 3 * i end
for target = 1, 400000 do sum = sum + search(v, target) end
print(sum)
