"""Who a caller is: guests, accounts, their names and their credentials."""
