// Applies the reader's choice of light or dark before the first paint. It is a file, since the site allows no inline script.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const choice = localStorage.getItem("vitepress-theme-appearance") ?? "auto";
    const isDark = choice === "auto" ? system.matches : choice === "dark";
    document.documentElement.classList.toggle("dark", isDark);
  };
  apply();
  system.addEventListener("change", apply);
}
