def swap(a: int, b: int) -> tuple[int, int]:
    return b, a


def main() -> None:
    n, x, v = 3500, 1, []
    for _ in range(n):
        x = x * 75 % 65537
        v.append(x)
    for i in range(1, n):
        for j in range(n - i):
            if v[j] > v[j + 1]:
                v[j], v[j + 1] = swap(v[j], v[j + 1])
    print(v[0], v[n // 2 - 1], v[-1])


main()
