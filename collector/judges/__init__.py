"""Decides checks from stored evidence alone; nothing here touches a device."""
