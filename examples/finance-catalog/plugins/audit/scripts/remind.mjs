console.log('Amounts in invoices are in cents.');
