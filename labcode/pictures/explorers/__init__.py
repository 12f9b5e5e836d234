"""The explorers: `order` serves every lab, and each other module serves one."""
