local n = 12000000
local width, sum = 1.0 / n, 0.0
for i = 1, n do
  local x = (i - 0.5) * width
  sum = sum + 4.0 / (1.0 + x * x)
end
print(string.format("%.8f", sum * width))
