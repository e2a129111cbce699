async def test_export_says_where_it_wrote(table, sit, tmp_path):
    table("add Brannoch", "add Guard", "start", "note The guard can be bribed")
    async with sit(table, (200, 40)) as gm:
        await gm.type(":export markdown players⏎")
        (file,) = tmp_path.glob("*-players.md")
        assert f"Wrote the players' copy to {file}" in gm.screen
    assert "Brannoch against Guard." in file.read_text()
    assert "bribed" not in file.read_text()
