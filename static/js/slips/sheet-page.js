// The host's page of slips.

document.getElementById("print")?.addEventListener("click", () => print());
