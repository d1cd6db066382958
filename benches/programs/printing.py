def main() -> None:
    for i in range(1, 1001):
        for j in range(1, 1001):
            print(f"{i} x {j} = {i * j}")


main()
