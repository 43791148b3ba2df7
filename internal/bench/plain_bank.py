"""A bank as a teacher might script it: python3 plain_bank.py COUNT > bank.jsonl

Each line is a different question on which leaves alpha-beta prunes, in a tree of 3 plies and 27 distinct
leaves. As in gametree's banks, a tree must prune something, and the same whether a node stops at α ≥ β or at
α > β. There are no options, difficulties or explanations.
"""
import json
import math
import operator
import random
import sys


def search(node, first, size, maximising, alpha, beta, stops, pruned):
    """Returns the node's value. Its leaves are numbered from first, and those never read go into pruned."""
    if size == 1:
        return node
    best, each = -math.inf if maximising else math.inf, size // 3
    for i, child in enumerate(node):
        value = search(child, first + i * each, each, not maximising, alpha, beta, stops, pruned)
        if maximising:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if stops(alpha, beta):
            pruned.extend(range(first + (i + 1) * each, first + size))
            break
    return best


def pruned_leaves(tree, stops):
    pruned = []
    search(tree, 1, 27, True, -math.inf, math.inf, stops, pruned)
    return pruned


def in_threes(items):
    return [items[i:i + 3] for i in range(0, len(items), 3)]


def main():
    count, seen = int(sys.argv[1]), set()
    random.seed(1)
    while len(seen) < count:
        leaves = tuple(random.sample(range(-20, 21), 27))
        tree = in_threes(in_threes(leaves))
        pruned = pruned_leaves(tree, operator.ge)
        if pruned and pruned == pruned_leaves(tree, operator.gt) and leaves not in seen:
            seen.add(leaves)
            key = ", ".join(f"L{leaf}" for leaf in pruned)
            print(json.dumps({"tree": tree, "prompt": "Which leaves does alpha-beta never evaluate?", "key": key}))


main()
