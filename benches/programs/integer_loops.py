def main() -> None:
    longest = 0
    for i in range(1, 150001):
        n, steps = i, 0
        while n != 1:
            n = n // 2 if n % 2 == 0 else 3 * n + 1
            steps += 1
        longest = max(longest, steps)
    print(longest)


main()
