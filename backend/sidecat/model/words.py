"""Words that carry no subject. Unlike the usual stop lists, this one keeps topical words such as system and fire."""

STOP_WORDS = frozenset(
    """
    a about above across after again against all almost along already also although always am among an and another any
    anyone anything are aren't around as at be because been before being below between both but by can can't cannot
    could did didn't do does doesn't doing don't down during each either else etc even ever every everything few for
    from further had has have having he her here here's hers him his how however i i'd i'll i'm i've if in into is
    isn't it it's its itself just least less let let's like many may me might more most much must my near need neither
    never no nor not now of off often on once one only onto or other others our ours out over own per rather really
    same several shall she should since so some something still such than that that's the their them then there
    there's these they this those though through throughout to too toward under until up upon us very via vs was we
    we'll we're we've well were what what's when where whether which while who whom whose why will with within without
    won't would yet you you'll you're you've your yours
    """.split()  # noqa: SIM905
)
