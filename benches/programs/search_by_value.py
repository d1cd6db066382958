def search(v: list[int], target: int) -> int:
    low, high = 0, len(v) - 1
    while low <= high:
        middle = (low + high) // 2
        if v[middle] == target:
            return middle + 1
        if v[middle] < target:
            low = middle + 1
        else:
            high = middle - 1
    return 0


def main() -> None:
    v = [3 * i for i in range(1, 100001)]
    print(sum(search(v, target) for target in range(1, 400001)))


main()
