"""Reads quiz scores, and prints their average and the best one."""

count = 0
total = 0
best = 0

typed = input("Score: ")
while typed != "":
    score = int(typed)
    if score < 0 or score > 10:
        print("A score is from 0 to 10.")
    else:
        count += 1
        total += score
        if score > best:
            best = score
    typed = input("Score: ")

if count == 0:
    print("No scores.")
else:
    print(f"Average: {total / count:.1f}")
    print(f"Best: {best}")
