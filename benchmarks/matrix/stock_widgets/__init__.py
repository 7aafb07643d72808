"""A food delivery app, described once and drawn with the stock widgets of UIKit, SwiftUI, Views and Compose."""
