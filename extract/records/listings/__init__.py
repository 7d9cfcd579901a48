"""Lists that are known by their repeated shape, whatever that shape is. The models know only those they have met."""
