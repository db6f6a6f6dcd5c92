"""What a button or menu entry means. It is all in the id, so controls outlast a restart.

Ids live on in old messages: add a field only at the end, and with a default.
"""
