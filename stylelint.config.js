// Checks the styles against .browserslistrc. Each plugin finds features that the other misses.

export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [
      true,
      {
        allow: {
          // A page looks almost the same without these, or without their missing parts.
          features: [
            "properties.-webkit-tap-highlight-color",
            "properties.accent-color",
            "properties.align-content.flex_context.start_end",
            "properties.font-variant-emoji",
            "properties.forced-color-adjust",
            "properties.outline",
            "selectors.-moz-progress-bar",
            "selectors.-webkit-details-marker",
            "selectors.-webkit-progress-bar",
            "selectors.-webkit-progress-value",
            "selectors.marker",
          ],
        },
      },
    ],
    "plugin/no-unsupported-browser-features": [
      true,
      // The styles use only the parts of these that every browser has, or name a fallback.
      { ignore: ["css-clip-path", "css-display-contents", "css-marker-pseudo", "css-masks", "css-overflow", "css-touch-action", "extended-system-fonts", "multicolumn"] },
    ],
    // The plugins miss these.
    "property-disallowed-list": [/^mask/],
    "declaration-property-value-disallowed-list": { content: [/" \/ "/], "/^overflow/": ["clip"], "/./": [/light-dark\(/] },
  },
};
