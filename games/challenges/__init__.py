"""Creating and finding challenges: dailies, planning, and the stock of winnable deals."""
