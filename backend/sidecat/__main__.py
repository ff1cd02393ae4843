from sidecat.cli import main

main()
