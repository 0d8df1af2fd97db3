// What the API server accepts in an object's metadata: k8s.io/apimachinery, pkg/util/validation.

const WORD = '[A-Za-z\\d]([-\\w.]{0,61}[A-Za-z\\d])?';
const SUBDOMAIN = '[a-z\\d]([-a-z\\d]*[a-z\\d])?(\\.[a-z\\d]([-a-z\\d]*[a-z\\d])?)*';

export const NAMESPACE_NAME = /^[a-z\d]([-a-z\d]{0,61}[a-z\d])?$/;
export const OBJECT_NAME = new RegExp(`^(?=.{1,253}$)${SUBDOMAIN}$`);
/** Of a label or an annotation. */
export const METADATA_KEY = new RegExp(`^([a-z\\d][-a-z\\d.]{0,252}/)?${WORD}$`);
export const LABEL_VALUE = new RegExp(`^(${WORD})?$`);
