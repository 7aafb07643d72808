title: Sign in
steps:
  - do: Tap "Account"
    expect: '"Sign in to Fernway" is shown'
  - do: Type "hiker@example.com" into "Email", then tap "Log in"
    expect: '"Wrong password" is shown'
  - do: Type "{password}" into "Password", then tap "Log in"
    expect: '"Welcome back" is shown and "Wrong password" is not shown'
