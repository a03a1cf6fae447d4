"""The four things that a device can be in a room, and how it passes from one to another.

Seeker   -- a snapshot comes ------------> Follow -> Guest
         -- nobody answers --------------> Open   -> Host
Guest    -- its host names another ------> Follow -> Guest
         -- its host is gone or silent --> Elect  -> Elector
Elector  -- a host is heard -------------> Follow -> Guest
         -- it wins the poll ------------> Lead   -> Host
Host     -- it meets a greater host -----> Follow -> Guest
         -- it hands over ---------------> Elect  -> Elector
any      -- it is barred ----------------> Leave
"""
