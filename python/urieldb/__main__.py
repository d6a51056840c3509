from urieldb.cli import main

main(prog_name="urieldb")
