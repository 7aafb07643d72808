title: Sign in
steps:
  - do: Tap "Account"
    expect: '"Sign in to Fernway" is shown'
  - do: Type "hiker@example.com" into "Email", then type "{password}" into "Password"
  - do: Tap "Log in"
    expect: '"Welcome back" is shown and "Wrong password" is not shown'
