"""iOS and Android, through Appium."""
