"""twinrun: run a written test case on two builds of an app and box where they disagree."""
