"""Building, storing and comparing trees."""
