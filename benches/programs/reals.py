def main() -> None:
    n = 12000000
    width, total = 1.0 / n, 0.0
    for i in range(1, n + 1):
        x = (i - 0.5) * width
        total += 4.0 / (1.0 + x * x)
    print(f"{total * width:.8f}")


main()
