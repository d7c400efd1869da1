/** This file and the bundles made from it both lie two folders deep, so one URL serves both. */
export const PACKAGE_FOLDER = new URL("../../", import.meta.url);
