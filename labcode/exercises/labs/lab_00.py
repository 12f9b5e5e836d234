"""Lab 00: how checks and questions work."""

from labcode.data.bundled import load_olympics
from labcode.exercises.exercise import Exercise, Mistake
from labcode.exercises.question import Option, Question

OLYMPICS = load_olympics()

EXERCISES = [
    Exercise(
        "fastest_pace",
        reference=lambda: OLYMPICS.y.min(),
        success="That is Beijing, 2008: a shade under three minutes for each of 42 kilometres.",
        hints=[
            "A pace is minutes per kilometre. Does a faster runner need more minutes, or fewer?",
            "An array has a `.min()` method as well as a `.max()`.",
        ],
        mistakes=[
            Mistake(
                "the slowest pace",
                "A pace is the time taken for each kilometre, so the largest is the slowest.",
                lambda: OLYMPICS.y.max(),
            ),
            Mistake(
                "a position, not a pace",
                "`argmin` says where in the array the smallest value is. You want the value.",
                lambda: OLYMPICS.y.argmin(),
            ),
            Mistake(
                "a year, not a pace",
                "`data.x` holds the years. The paces are in `data.y`.",
                lambda: OLYMPICS.x.min(),
            ),
            Mistake(
                "the fastest winner's year",
                "That is when the fastest race was run. You want its pace, from `data.y`.",
                lambda: OLYMPICS.x[OLYMPICS.y.argmin()],
            ),
            Mistake(
                "the latest pace",
                "That is the winner of 2012. The latest race need not be the fastest.",
                lambda: OLYMPICS.y[-1],
            ),
            Mistake(
                "the mean pace",
                "That is the mean of all 27 winners. You want the fastest one.",
                lambda: OLYMPICS.y.mean(),
            ),
            Mistake(
                "rounded",
                "Very close. Let NumPy pick the pace out of `data.y`, and keep all its digits.",
                lambda: OLYMPICS.y.min().round(2),
                lambda pace: abs(pace - OLYMPICS.y.min()) < 0.01,
            ),
        ],
    )
]

QUESTIONS = {
    "wiggles": Question(
        "Two curves are fitted to these 27 races. One passes closer to the points. "
        "Will it also be the better guide to the next race?",
        Option(
            "Yes: closer to the past means closer to the future.",
            "Part of each result is luck: the heat, the hills, who turned up. A curve can get "
            "closer by following that luck, which will not repeat.",
        ),
        Option(
            "No: the closer curve is always the worse guide.",
            "A flat line is far from the points and a poor guide too. Getting closer helps as "
            "long as the curve is picking up the real trend.",
        ),
        Option(
            "There is no telling from closeness alone.",
            "A curve can get closer by following the trend or by following luck. Telling the two "
            "apart is what this course is about.",
            right=True,
        ),
    )
}
