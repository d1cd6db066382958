def main() -> None:
    n = 250
    a = [[i + j for j in range(1, n + 1)] for i in range(1, n + 1)]
    b = [[i - j for j in range(1, n + 1)] for i in range(1, n + 1)]
    c = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(n):
            total = 0
            for k in range(n):
                total += a[i][k] * b[k][j]
            c[i][j] = total
    print(c[0][0], c[-1][-1])


main()
