"""From the masters to what students receive."""
