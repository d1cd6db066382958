local n, a, b, c = 250, {}, {}, {}
for i = 1, n do
  a[i], b[i], c[i] = {}, {}, {}
  for j = 1, n do a[i][j], b[i][j] = i + j, i - j end
end
for i = 1, n do
  for j = 1, n do
    local sum = 0
    for k = 1, n do sum = sum + a[i][k] * b[k][j] end
    c[i][j] = sum
  end
end
print(c[1][1] .. " " .. c[n][n])
