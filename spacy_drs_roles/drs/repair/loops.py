"""Finding where a sequence model got stuck, and wrote the same again and again."""

from collections.abc import Hashable, Iterator, Sequence

_LONGEST_PERIOD = 48
_LEAST_REPEATED = 3  # units after the first period; "NEGATION <1 NEGATION <1" is no loop
_LONG_PERIOD = 12  # from this length on, saying it twice is a loop


def repetitions(units: Sequence[Hashable]) -> Iterator[range]:
    """The stretches that only repeat what stands before them, in order."""
    numbers: dict[Hashable, int] = {}
    codes = [numbers.setdefault(unit, len(numbers)) for unit in units]
    start = 1
    floor = 0  # a period lies after the last loop
    while start < len(codes):
        for period in range(1, min(_LONGEST_PERIOD, start - floor) + 1):
            end = start
            while end < len(codes) and codes[end] == codes[end - period]:
                end += 1
            needed = period if period >= _LONG_PERIOD else max(2 * period, _LEAST_REPEATED)
            if end - start >= needed:
                # Only whole periods go, unless the output ends in the loop.
                end -= (end - start) % period if end < len(codes) else 0
                yield range(start, end)
                start = floor = end
                break
        start += 1
