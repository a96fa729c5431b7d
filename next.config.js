/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  // Compression would hold back streamed tokens.
  compress: false,
  // `npm run typecheck` does this once, for the command line and the scripts too.
  typescript: { ignoreBuildErrors: true },
};
