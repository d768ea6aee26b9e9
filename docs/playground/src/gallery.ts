import start from "../start.yaml?raw";

const shipped = import.meta.glob<string>("../../../packages/unitensor/gallery/*.yaml", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** A short chain, and then the models of `unitensor init`. */
export const gallery = [start, ...Object.values(shipped)].map((text) => ({
  title: /^title: (.*)$/m.exec(text)?.[1] ?? "",
  text,
}));
