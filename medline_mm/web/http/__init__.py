"""What every request passes through: the guard, the limits, and the form of a refusal."""
