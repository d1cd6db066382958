def main() -> None:
    letters = "coração é ímã"
    text = "".join([letters[i % 13] for i in range(1, 3000001)])
    count = 0
    for letter in text:
        if letter in ("ã", "é"):
            count += 1
    print(count)


main()
