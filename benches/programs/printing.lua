for i = 1, 1000 do
  for j = 1, 1000 do io.write(i, " x ", j, " = ", i * j, "\n") end
end
