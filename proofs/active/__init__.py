"""The claims of Goetz and Tewari, arXiv 1910.05321, version of 14 October 2019."""
