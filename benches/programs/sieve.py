def main() -> None:
    n, count = 4000000, 0
    prime = [True] * (n + 1)
    for i in range(2, n + 1):
        if prime[i]:
            count += 1
            for j in range(i * i, n + 1, i):
                prime[j] = False
    print(count)


main()
