// Zod would try `eval`, which the content-security policy refuses and reports.
import { config } from "zod";

config({ jitless: true });
