"""The proving ground: other people's apps, with defects put in, recorded once and judged many times. See README.md."""
