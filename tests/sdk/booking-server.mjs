// booking-server.mjs careful|careless: serves the booking tool over stdio.
import { serveStdio } from "@modelcontextprotocol/server/stdio";

import * as servers from "./booking.mjs";

serveStdio(servers[process.argv[2]]);
