import { slug } from 'github-slugger';

export const sectionAnchor = (number: string): string => `s-${number.replaceAll('.', '-')}`;
export const nameAnchor = (name: string): string => `n-${name.replace(/[^\w.-]/g, '-')}`;
export const termAnchor = (term: string): string => `t-${slug(term)}`;
export const noteAnchor = (title: string): string => `note-${slug(title)}`;

export const permalink = (requirementId: string): string => `/r/${requirementId}/`;
export const requirementUrl = (requirementId: string): string => `/spec/requirements/${requirementId}/`;
export const vectorUrl = (vectorId: string): string => `/vectors/${vectorId.toLowerCase()}/`;
export const sourceUrl = (path: string): string => `/source/${path.replace(/\/$/, '')}/`;
