from hearthlog.cli.main import main

main()
