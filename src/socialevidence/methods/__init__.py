"""The methods of solution. Each takes the true state to be H+; H- is solved as its mirror."""
