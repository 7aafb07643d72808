"""A banking app, described once and drawn as React Native, Flutter and UIKit report it."""
