"""Real parts for tests and benchmarks: an installed Sidecat, a stand-in web and two browsers."""
