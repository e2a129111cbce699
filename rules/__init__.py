"""The rules of both games. Pure: no screen, files, wall clock or global random."""
