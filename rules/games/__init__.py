"""What differs between FFRPS and Dreadnought, and the dice that a sheet brings to a test."""
