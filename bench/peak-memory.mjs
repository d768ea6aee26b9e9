// Loaded with --import, it prints the most memory that the process has had, as the last line of stderr.
process.on("exit", () => console.error((process.resourceUsage().maxRSS * 1024) / 1e6));
