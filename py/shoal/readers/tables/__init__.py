"""Tables of links, as services and spreadsheets write them."""
