from fieldnote.cli.main import main

main(prog_name="fieldnote")
